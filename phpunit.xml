<?xml version="1.0" encoding="UTF-8"?>
<phpunit xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
	xsi:noNamespaceSchemaLocation="vendor/phpunit/phpunit/phpunit.xsd"
	bootstrap="vendor/autoload.php"
	cacheDirectory="build/obj/phpunit"
	beStrictAboutOutputDuringTests="true"
	displayDetailsOnAllIssues="true"
	failOnDeprecation="true"
	failOnNotice="true"
	failOnRisky="true"
	failOnWarning="true">
	<testsuites>
		<testsuite name="Tally">
			<directory>tests</directory>
			<exclude>tests/fixtures</exclude>
		</testsuite>
	</testsuites>
</phpunit>
